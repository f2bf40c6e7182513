from django.urls import path

from . import views

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("c/<slug:token>/learn/", views.before_a_contest, name="learn_at_contest"),
]
