"""How a request is turned down."""

from http import HTTPStatus


class Refused(Exception):
    """The message is shown on the phone."""

    def __init__(self, status: HTTPStatus, message: str, retry_s: int = 0) -> None:
        super().__init__(message)
        self.status = status
        self.retry_s = retry_s
