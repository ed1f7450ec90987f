"""Class lists as teachers have them."""

import pytest

from games.forms.pupil_lists import read_list

THREE = ["Ada Lovelace", "Zoë Müller", "Jack O’Neil"]


def readings(text):
    return [reading.names for reading in read_list(text).readings]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nZoë Müller\nJack O’Neil",
        "\ufeffAda  Lovelace\r\n\r\n Zoe\u0308\xa0Müller \r\nJack O’Neil\r\n\r\n",
        "Ada Lovelace, Zoë Müller, Jack O’Neil",
        "Ada Lovelace, Zoë Müller and Jack O’Neil",
        "Ada Lovelace,\nZoë Müller,\nJack O’Neil,",
        "Lovelace, Ada; Müller, Zoë; O’Neil, Jack",
        "1. Ada Lovelace\n2) Zoë Müller\n10 Jack O’Neil",
        "1. Ada Lovelace, 2. Zoë Müller, 3. Jack O’Neil",
        "- Ada Lovelace\n• Zoë Müller\n* Jack O’Neil",
        "Name\nAda Lovelace\nZoë Müller\nJack O’Neil",
        "Pupil name:\nLovelace, Ada\nMüller, Zoë\nO’Neil, Jack",
        '"Lovelace, Ada"\n"Müller, Zoë"\n"O’Neil, Jack"',
        "Surname\tFirst name\tClass\nLovelace\tAda\t4B\n\t\t\nMüller\tZoë\t4B\nO’Neil\tJack\t4B",
        "Our register\n\nid,first_name,last_name\n1,Ada,Lovelace\n2,Zoë,Müller\n3,Jack,O’Neil",
        "sep=;\nName;Vorname\nLovelace;Ada\nMüller;Zoë\nO’Neil;Jack\n;\nTotal;3",
        "Teacher,Student\nMs Day,Ada Lovelace\nMs Day,Zoë Müller\nMs Day,Jack O’Neil",
        "1\tAda Lovelace\tF\t4/3/17\n2\tZoë Müller\tF\t9/1/17\n3\tJack O’Neil\tM\t1/12/16",
        "Ada Lovelace,ada@school.example\nZoë Müller,zm@school.example\nJack O’Neil,",
        "Ada Lovelace <al@x.example>; Zoë Müller <zm@x.example>; Jack O’Neil <jo@x.example>",
        '"Lovelace, Ada" <al@x.example>, Zoë Müller <zm@x.example>, Jack O’Neil <jo@x.example>',
        "Ada Lovelace al@x.example\nZoë Müller (zm@x.example)\nJack O’Neil",
        '"Ada\r\nLovelace"\r\nZoë Müller\r\nJack O’Neil',
        'Name\tNotes\nAda Lovelace\t"Nut allergy\nWears glasses"\nZoë Müller\t\nJack O’Neil\t',
        '"First\nname","Last\nname"\nAda,Lovelace\nZoë,Müller\nJack,O’Neil',
        '"Ada Lovelace\nZoë Müller\nJack O’Neil"\n',
        'Name\r\n"Ada Lovelace\nZoë Müller\nJack O’Neil"\r\n',
        'Name\tNotes\nAda Lovelace\t"Say ""Ay-da""\nNo nuts"\nZoë Müller\t\nJack O’Neil\t',
        'Name,Notes\nAda Lovelace,"Nuts\n"\nZoë Müller,\nJack O’Neil,"\nGlasses"',
        '"Ada\nLovelace\n"\nZoë Müller\nJack O’Neil',
        '"Class 4B\nMrs Day\nAutumn term"\nAda Lovelace\nZoë Müller\nJack O’Neil',
        'Ada Lovelace\nZoë Müller\nJack O’Neil\n"Total: 3\nPrinted by Mrs Day\nOak School"',
        "Class 4B\nAda Lovelace\nZoë Müller\nJack O’Neil\nTotal: 3",
    ],
)
def test_a_list_with_one_meaning_gives_the_right_pupils(text):
    assert readings(text) == [THREE]


@pytest.mark.parametrize(
    ("text", "possible"),
    [
        ("Lovelace, Ada\nMüller, Zoë\nO’Neil, Jack", THREE),
        ("1. Lovelace, Ada\n2. Müller, Zoë\n3. O’Neil, Jack", THREE),
        ("Ada\tLovelace\nZoë\tMüller\nJack\tO’Neil", THREE),
        ("Lovelace\tAda\tBlue\nMüller\tZoë\tRed\nO’Neil\tJack\tRed", THREE),
        ("Ada Lovelace\tBlue\nZoë Müller\tRed\nJack O’Neil\tRed", THREE),
        ("Ada Lovelace\nMüller, Zoë\nJack O’Neil", THREE),
        ("Ada, Ben\nCy, Dee", ["Ada", "Ben", "Cy", "Dee"]),
        ("Ada, Ben", ["Ada", "Ben"]),
        ("Ada Ben Cy Dee", ["Ada", "Ben", "Cy", "Dee"]),
        ("Ada\nBen and Cy", ["Ada", "Ben", "Cy"]),
    ],
)
def test_a_list_with_several_meanings_is_a_question(text, possible):
    assert len(readings(text)) > 1
    assert possible in readings(text)


@pytest.mark.parametrize(
    ("text", "pupils"),
    [
        ("Jack\nJack\nJack\nJack\nJack", ["Jack"] * 5),
        ("Christian\nAda", ["Christian", "Ada"]),
        ("Jack 2\nJo B", ["Jack 2", "Jo B"]),
        ("Martin King, Jr.\nAda", ["Martin King Jr.", "Ada"]),
        ("姓,名\n王,小明\n李,华", ["王小明", "李华"]),
        ("王小明、李华、张伟", ["王小明", "李华", "张伟"]),
        ("Nombre;Apellidos\nJosé Luis;García Ruiz", ["José Luis García Ruiz"]),
        ('"Ada\nBen\nCy', ["Ada", "Ben", "Cy"]),
        ('Name\n"Ada\nRobert ""Bob"" Day"', ["Ada", 'Robert "Bob" Day']),
        ("Maximiliana Featherstonehaugh\nAda", ["Maximiliana F.", "Ada"]),
    ],
)
def test_awkward_names_are_kept(text, pupils):
    assert readings(text) == [pupils]


def test_whatever_is_left_out_is_said():
    found = read_list("Class 4B\nName\nAda\nBen\nTotal: 2")
    assert found.left_out == ["Class 4B", "Name", "Total: 2"]
    assert read_list("1\n2\n\n").readings == []
