"""A username is the same in any case."""

import pytest
from django.contrib.auth.models import User

from tables.accounts.selectors import users_called

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "typed"), [("Ann", "aNN"), ("Élise", "éLISE"), ("Straße", "STRASSE")]
)
def test_a_user_is_found_in_any_case_with_one_query(django_assert_num_queries, name, typed):
    user, _ = User.objects.create(username=name), User.objects.create(username="Bob")
    with django_assert_num_queries(1):
        assert list(users_called(typed)) == [user]


def test_the_key_follows_a_change_of_name():
    user = User.objects.create(username="Ann")
    user.username = "Jo"
    user.save()
    assert (list(users_called("ann")), list(users_called("JO"))) == ([], [user])


@pytest.mark.sqlite
def test_no_table_is_scanned_for_a_username():
    plan = users_called("Ann").explain()
    assert ("INDEX tables_username_key" in plan, "SCAN" in plan) == (True, False)
