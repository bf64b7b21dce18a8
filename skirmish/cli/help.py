"""A command's help, without the Python types, braces and inequalities that Typer puts in."""

import re
from typing import Any

from typer.core import TyperArgument, TyperCommand


class PlainCommand(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.strip("{}") for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                if isinstance(parameter, TyperArgument):
                    row = parameter.display_name_raw, record[1]
                    sections.setdefault("Arguments", []).append(row)
                else:
                    row = record[0], _ranges_in_words(record[1])
                    sections.setdefault("Options", []).append(row)
        for title, rows in sorted(sections.items()):
            with formatter.section(title):
                formatter.write_dl(rows)


def _ranges_in_words(text: str) -> str:
    return re.sub(r"\bx>=(\d+)", r"\1 or more", text.replace("<=x<=", " to "))
