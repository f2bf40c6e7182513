"""A browser that has logged in to an account keeps a cookie that says so, even after logging out.

Its wrong passwords are counted apart from everyone else's, so no stranger can lock it out."""

import secrets
from collections.abc import Mapping

from django.contrib.auth.models import User
from django.core.signing import BadSignature, Signer
from django.utils.crypto import salted_hmac

EARLIER = "earlier"


def cookie_name(user: User) -> str:
    return f"blackjack_known_{salted_hmac('known', user.username).hexdigest()[:8]}"


def _signer(user: User) -> Signer:
    return Signer(salt=f"known {user.pk} {user.username}")


def _password_mark(user: User) -> str:
    return user.get_session_auth_hash()[:8]


def new_cookie(user: User) -> str:
    return _signer(user).sign(f"{_password_mark(user)}-{secrets.token_hex(8)}")


def browser_id(user: User, cookies: Mapping[str, str]) -> str:
    """Empty for a stranger. Browsers that knew only an earlier password all share one id, since
    whoever stole that password could have made any number of them."""
    try:
        signed = _signer(user).unsign(cookies.get(cookie_name(user), ""))
    except BadSignature:
        return ""
    return signed if signed.startswith(_password_mark(user)) else EARLIER


def needs_a_cookie(user: User, cookies: Mapping[str, str]) -> bool:
    return browser_id(user, cookies) in ("", EARLIER)


def lockout_name(username: str, browser: str) -> str:
    """In capitals, so that no typed name can be taken for a browser's."""
    return f"BROWSER {browser} {username.casefold()}" if browser else username.casefold()


def shared_lockout_names(user: User) -> list[str]:
    """Those that outlast a change of password."""
    return [lockout_name(user.username, browser) for browser in ("", EARLIER)]
