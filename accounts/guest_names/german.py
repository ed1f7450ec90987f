# Stems, which take the ending of the animal's gender.
ADJECTIVES = """
    Bunt Clever Eifrig Emsig Fair Fein Fleißig Flink Frech Froh Fröhlich Geschickt Golden
    Heiter Hell Klug Kühn Lebhaft Leis Lustig Munter Mutig Nett Pfiffig Rasant Ruhig Sanft Schlau
    Schnell Silbern Sonnig Stark Tapfer Treu Wach Weis Witzig
""".split()  # noqa: SIM905

BY_ENDING = {
    "er": "Adler Biber Dachs Delfin Elch Falke Fink Fuchs Gepard Hase Igel Koala Kranich Löwe Luchs"
    " Otter Panda Pelikan Pinguin Specht Tiger Tukan",
    "e": "Amsel Antilope Biene Eule Forelle Gazelle Giraffe Grille Hummel Lerche Libelle Möwe",
    "es": "Alpaka Eichhorn Einhorn Fohlen Känguru Lama Okapi Pony Reh Rentier Wiesel Zebra",
}
ENDINGS = {animal: ending for ending, animals in BY_ENDING.items() for animal in animals.split()}
ANIMALS = list(ENDINGS)


def name(adjective: str, animal: str) -> str:
    return f"{adjective}{ENDINGS[animal]} {animal}"
