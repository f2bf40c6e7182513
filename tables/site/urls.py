from django.urls import path

from . import owner_views, robots, views

urlpatterns = [
    path("about/", views.about, name="about"),
    path("robots.txt", robots.robots),
    path("owner/", owner_views.your_site, name="your_site"),
    path("wifi/open/", owner_views.open_wifi, name="open_wifi"),
    path("wifi/close/", owner_views.close_wifi, name="close_wifi"),
]
