"""Lists as spreadsheets, registers and fingers give them."""

import pytest

from controller.classroom.class_list import readings
from controller.core.errors import RuleError

CLEAN = ["Ada", "Ben", "Zoë"]


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nBen\nZoë",
        "\ufeffAda\r\n\r\n  Ben\u00a0\r\nZoe\u0308\r\n\r\n",
        "Ada\rBen\rZoë",
        "Ada, Ben, Zoë",
        "Ada\tBen\tZoë",
        "Ada; Ben; Zoë;",
        "1. Ada\n2. Ben\n3) Zoë",
        "- Ada\n• Ben\n* Zoë",
        "Class 3b\nAda\nBen\nZoë",
        "Name\nAda\nBen\nZoë",
        "Lovelace, Ada\nOkri, Ben\nSaldaña, Zoë",
        '"Lovelace, Ada"\n"Okri, Ben"\n"Saldaña, Zoë"',
        "Pupil\nLovelace, Ada\nOkri, Ben\nSaldaña, Zoë",
        "Lovelace\tAda\nOkri\tBen\nSaldaña\tZoë",
        "1\tAda\t2019-03-01\tF\n2\tBen\t2019-05-11\tM\n3\tZoë\t2018-12-24\tF",
        "Register, autumn\n\nNo.\tFirst name\tLast name\tEmail\n1\tAda\tLovelace\ta@x.example\n"
        "2\tBen\tOkri\tb@x.example\n\t\t\t\n3\tZoë\tSaldaña\tz@x.example\n",
        "Name;Vorname;Klasse\nLovelace;Ada;3b\nOkri;Ben;3b\nSaldaña;Zoë;3b",
        "NOM,Prénom\nLOVELACE,Ada\nOKRI,Ben\nSALDAÑA,Zoë",
        "Name\tSurname\nAda\tLovelace\nBen\tOkri\nZoë\tSaldaña",
        "First Name(s)\tLast name\nAda\tLovelace\nBen\tOkri\nZoë\tSaldaña",
        "Legal Surname,Legal Forenames\nLovelace,Ada\nOkri,Ben\nSaldaña,Zoë",
        "Child's name\nAda\nBen\nZoë",
        "Prénom de l'élève\nAda\nBen\nZoë",
        "Cognome e nome\nLovelace, Ada\nOkri, Ben\nSaldaña, Zoë",
        "Kind, Ada\nChild, Ben\nLast, Zoë",
        "Lovelace\tAda\nChild\tBen\nSaldaña\tZoë",
        "Cognome\tNome\nLovelace\tAda\nOkri\tBen\nSaldaña\tZoë",
        "Apellidos;Nombre\nLovelace;Ada\nOkri;Ben\nSaldaña;Zoë",
    ],
)
def test_a_list_as_it_comes_gives_the_clean_lists_names(text):
    assert readings(text)[0] == CLEAN


def test_without_headings_the_other_column_is_offered_too():
    assert readings("Ada\tLovelace\nBen\tOkri\nZoë\tSaldaña")[1] == CLEAN


def test_children_with_one_first_name_get_as_much_of_their_surname_as_it_takes():
    text = "Surname\tForename\nBell\tSam\nCole\tSam\nCook\tSam\nDay\tAda\nDay\tAda"
    assert readings(text) == [["Sam B.", "Sam Cole", "Sam Cook", "Ada Day", "Ada Day 2"]]


def test_a_name_that_is_too_long_for_a_tag_ends_in_initials():
    assert readings("María de los Ángeles Fernández García\nBen")[0][0] == "María de los Á. F. G."


def test_names_in_other_scripts_and_with_signs_stay_as_they_are():
    names = ["李明", "محمد", "O'Neil", "Anne-Marie", "=Ada", "<b>Ben</b>"]
    assert readings("\n".join(names))[0] == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no names"),
        ("1\n2\n3", "no names"),
        ("First name\n", "no names"),
        ("\n".join(f"Child {chr(0x4E00 + n)}" for n in range(61)), "up to 60"),
        ("a\n" * 7000, "up to 60"),
    ],
    ids=["empty", "numbers", "a heading", "61", "7000"],
)
def test_a_list_that_cannot_be_a_class_is_refused_with_the_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        readings(text)
