"""Engineers' accounts, and who is logged in. Anyone else is the operator."""

import hashlib
import hmac
import secrets
import time
import unicodedata
from collections.abc import Callable

from sqlalchemy import Connection, select

from ringsight.domain.errors import RingsightError
from ringsight.domain.records import NotAllowed
from ringsight.domain.settings import name_key
from ringsight.store.audit import OPERATOR, write_entry
from ringsight.store.database import Database
from ringsight.store.schema import accounts

MIN_PASSWORD = 8
MAX_NAME = 200
FREE_TRIES = 5
PAUSE_S = 30
_SCRYPT_COST = (2**15, 8, 3)


class Accounts:
    def __init__(
        self,
        database: Database,
        idle_limit_s: Callable[[], float],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._database = database
        self._idle_limit_s = idle_limit_s
        self._clock = clock
        self._name: str | None = None
        self._active_at = self._failed_at = 0.0
        self._failures = 0

    @property
    def exists(self) -> bool:
        return bool(self.names())

    @property
    def engineer(self) -> str | None:
        """Who is logged in and has not been idle for too long."""
        if self._name is not None and self._clock() - self._active_at > self._idle_limit_s():
            self._name = None
        return self._name

    def user(self) -> str:
        return self.engineer or OPERATOR

    def require(self) -> str:
        """Who acts. Until the first account is made, there is nobody to ask for."""
        if (name := self.engineer) is None and self.exists:
            raise NotAllowed("Only an engineer may do this; log in first")
        return name or OPERATOR

    def touch(self) -> None:
        """Puts off the idle lock, unless it has already closed."""
        if self.engineer is not None:
            self._active_at = self._clock()

    def names(self) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(select(accounts.c.name).order_by(accounts.c.name_key)))

    def login(self, name: str, password: str) -> None:
        if self._failures >= FREE_TRIES and self._clock() - self._failed_at < PAUSE_S:
            raise NotAllowed(f"Too many wrong passwords; try again in {PAUSE_S} seconds")
        with self._database.reading() as connection:
            query = select(accounts).where(accounts.c.name_key == name_key(name))
            account = connection.execute(query).first()
        if account is None or not _matches(password, account.secret):
            self._failures, self._failed_at = self._failures + 1, self._clock()
            # An unknown name may be a password typed into the wrong field.
            self._note(OPERATOR, "login refused", account.name if account else "unknown name")
            raise NotAllowed("The name or the password is wrong")
        self._note(account.name, "login", "")
        self._failures, self._active_at, self._name = 0, self._clock(), account.name

    def logout(self) -> None:
        self._name = None

    def create(self, name: str, password: str) -> None:
        """The first account is logged in at once. Only an engineer may add more."""
        who, name = self.require(), name.strip()
        if not name_key(name) or len(name) > MAX_NAME or name_key(name) == OPERATOR:
            raise RingsightError("Give the engineer's own name")
        values = {"name_key": name_key(name), "name": name, "secret": _new_secret(password)}
        with self._database.writing() as connection:
            if _spelling(connection, name) is not None:
                raise RingsightError(f"There is already an account {name!r}; choose another name")
            connection.execute(accounts.insert(), values)
            write_entry(connection, name if who == OPERATOR else who, "account created", name)
        if who == OPERATOR:
            self._active_at, self._name = self._clock(), name

    def set_password(self, name: str, password: str) -> None:
        """Any engineer may, so that a forgotten password can be replaced."""
        who = self.require()
        change = accounts.update().values(secret=_new_secret(password))
        with self._database.writing() as connection:
            write_entry(connection, who, "password changed", _existing(connection, name))
            connection.execute(change.where(accounts.c.name_key == name_key(name)))

    def remove(self, name: str) -> None:
        who = self.require()
        if name_key(name) == name_key(who):
            raise RingsightError("You cannot remove your own account; ask another engineer")
        with self._database.writing() as connection:
            write_entry(connection, who, "account removed", _existing(connection, name))
            connection.execute(accounts.delete().where(accounts.c.name_key == name_key(name)))

    def _note(self, who: str, action: str, detail: str) -> None:
        with self._database.writing() as connection:
            write_entry(connection, who, action, detail)


def _spelling(connection: Connection, name: str) -> str | None:
    return connection.scalar(select(accounts.c.name).where(accounts.c.name_key == name_key(name)))


def _existing(connection: Connection, name: str) -> str:
    if (spelling := _spelling(connection, name)) is None:
        raise RingsightError(f"There is no account {name!r}")
    return spelling


def _new_secret(password: str) -> str:
    if len(password) < MIN_PASSWORD:
        raise RingsightError(f"Choose a password of at least {MIN_PASSWORD} characters")
    return _secret(password, secrets.token_hex(16), *_SCRYPT_COST)


def _secret(password: str, salt: str, n: int, r: int, p: int) -> str:
    typed = unicodedata.normalize("NFKC", password).encode()
    digest = hashlib.scrypt(typed, salt=bytes.fromhex(salt), n=n, r=r, p=p, maxmem=2**28)
    return f"scrypt${n}${r}${p}${salt}${digest.hex()}"


def _matches(password: str, secret: str) -> bool:
    _, n, r, p, salt, _ = secret.split("$")
    return hmac.compare_digest(_secret(password, salt, int(n), int(r), int(p)), secret)
