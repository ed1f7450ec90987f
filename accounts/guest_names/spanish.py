# Each has one form for both genders.
ADJECTIVES = """
    Ágil Alegre Amable Audaz Azul Brillante Capaz Celeste Cordial Cortés Elegante Estelar Feliz Fiel
    Firme Formidable Fuerte Genial Gentil Hábil Ideal Jovial Leal Libre Lunar Musical Noble
    Optimista Paciente Polar Prudente Puntual Radiante Sagaz Sociable Solar Sonriente Tenaz
    Valiente Veloz
""".split()  # noqa: SIM905

ANIMALS = """
    Abeja Águila Ajolote Alce Alpaca Alondra Ardilla Bisonte Búho Canguro Capibara Castor Cebra
    Cisne Colibrí Cóndor Delfín Erizo Flamenco Gacela Garza Gaviota Gorrión Guepardo Halcón
    Iguana Jaguar Jilguero Jirafa Koala Lémur León Leopardo Liebre Lince Narval Nutria
    Ocelote Panda Pelícano Pingüino Puma Quetzal Reno Ruiseñor Salmón Suricata Tejón Tigre Tucán
""".split()  # noqa: SIM905


def name(adjective: str, animal: str) -> str:
    return f"{animal} {adjective}"
