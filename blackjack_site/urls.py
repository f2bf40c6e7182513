from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("tables.urls")),
]

handler400 = "tables.views.errors.bad_request"
handler403 = "tables.views.errors.forbidden"
handler404 = "tables.views.errors.not_found"
handler500 = "tables.views.errors.server_error"
