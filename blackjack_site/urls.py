from django.contrib import admin
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

urlpatterns = [
    path("admin/", admin.site.urls),
    # No token, so that it works on any page, even the one that says that a token was refused.
    path("language/", csrf_exempt(set_language), name="language"),
    path("", include("tables.urls")),
]

handler400 = "tables.common.errors.bad_request"
handler403 = "tables.common.errors.forbidden"
handler404 = "tables.common.errors.not_found"
handler500 = "tables.common.errors.server_error"
