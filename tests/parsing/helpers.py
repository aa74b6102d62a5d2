from bot.dice.source import SeededDice
from bot.game.settings import Settings
from bot.parsing.stat_blocks import read_troops


def read(text, **settings):
    return read_troops(text, Settings(**settings), SeededDice(1))


def said(troops):
    return " ".join([*troops.notes, *troops.unused, *troops.left_over])
