"""Django's PostgreSQL backend, with a quick check of each pooled connection."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
    """Replaces connections that PostgreSQL has dropped.

    The pool's own check sleeps a second after each dead one, which uses up the time that a request may wait.
    """

    # Django's own property, which its type stubs lack.
    pool: Any

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        if not self.pool:
            return connection
        try:
            self.pool.check_connection(connection)
        except OperationalError:
            self.pool.putconn(connection)
            # The others most likely died with it.
            self.pool.check()
            return super().get_new_connection(conn_params)
        return connection
