"""Django's pages for users and groups. A page left open must not bring back a lost permission."""

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, User

from .base import ModelAdmin

admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(ModelAdmin, auth.UserAdmin):  # type: ignore[type-arg]
    pass


@admin.register(Group)
class GroupAdmin(ModelAdmin, auth.GroupAdmin):
    pass
