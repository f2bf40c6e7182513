from django.db import models
from django.db.models import Q

from .base import check


class SiteProfile(models.Model):
    """One row: what the operator says about the site. Each part may be empty."""

    # In characters as a reader sees them, which the admin's form counts.
    LONGEST = {"name": 30, "operator": 60, "contact": 200, "notice": 500}

    name = models.TextField(blank=True)
    operator = models.TextField(blank=True)
    contact = models.TextField(blank=True)
    notice = models.TextField(blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "name, contact and notice"
        constraints = [check("one_profile", Q(id=1))]

    def __str__(self) -> str:
        return "Name, contact and notice"

    @classmethod
    def current(cls) -> "SiteProfile":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
