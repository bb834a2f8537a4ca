"""The scenario record as a file. The page keeps it; this checks one before it replaces the player's own."""

from boresight.formats.games.scenario import Scenario, read_scenario
from boresight.questions.games.opening import checked_batteries


def open_record(document: object) -> Scenario:
    record = read_scenario(document)
    record.batteries = checked_batteries(record.batteries)
    return record
