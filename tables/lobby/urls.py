from django.urls import path

from . import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/", views.play_now, name="play_now"),
    path("best/", views.best, name="best"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
