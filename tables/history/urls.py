from django.urls import include, path

from . import proof_views, views

at_table = [
    path("shoes/", proof_views.shoes, name="shoes"),
    path("shoes/<int:number>.json", proof_views.proof, name="proof"),
    path("summary/", views.summary, name="summary"),
    path("history/", views.table_history, name="table_history"),
]

urlpatterns = [
    path("t/<slug:token>/", include(at_table)),
    path("history/", views.sessions, name="history"),
    path("history/hands.csv", views.hands_csv, name="hands_csv"),
    path("history/hands.xlsx", views.hands_xlsx, name="hands_xlsx"),
    path("history/rounds.jsonl", views.round_records, name="round_records"),
    path("history/<slug:public_id>/", views.session, name="session"),
    path("round/<slug:public_id>/", views.round_, name="round"),
]
