from django.urls import path

from . import views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/register/", views.register, name="register"),
    path("account/log-in/", views.log_in, name="log_in"),
    path("account/log-out/", views.log_out, name="log_out"),
    path("account/password/", views.password, name="password"),
    path("account/delete/", views.delete, name="delete_player"),
    path("carry/", views.carry_start, name="carry_start"),
    path("carry/<slug:key>/", views.carry, name="carry"),
    path("owner/<slug:key>/", views.owner, name="owner"),
    path("open/", views.open_link, name="open_link"),
]
