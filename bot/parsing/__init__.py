"""What people type, turned into values or refused with the cause."""

from bot.refusal import Advice, RefusalError


def file_text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RefusalError(
            "That file is not UTF-8 text. A spreadsheet offers that as “CSV UTF-8”, under Save As.",
            Advice("the same file, saved as UTF-8"),
        ) from None
