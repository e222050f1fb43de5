"""Classes of lemmas that tell how a clause is built."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LIKE_GUSTAR = _words("gustar encantar doler apetecer fascinar importar interesar faltar sobrar picar agradar escocer")
MOTION = _words("ir venir llegar volver regresar viajar subir bajar salir entrar mudar acercar asistir jugar acudir")
GIVING = _words(
    "dar decir enviar mandar regalar prestar contar preguntar pedir explicar enseñar mostrar escribir vender entregar "
    "devolver ofrecer prometer recomendar comprar robar pagar"
)
INTRANSITIVE = (MOTION - {"subir", "bajar", "jugar", "acercar"}) | _words(
    "nacer morir llover nevar quedar caer ocurrir suceder existir aparecer estar ser funcionar nadar caminar madrugar"
)
ANIMATE = _words(
    "niño niña hijo hija padre madre papá mamá hermano hermana abuelo abuela tío tía primo prima amigo amiga novio "
    "novia marido esposo esposa mujer hombre chico chica señor señora bebé vecino vecina profesor profesora maestro "
    "maestra alumno estudiante médico doctor doctora enfermero enfermera paciente jefe jefa policía ladrón cliente "
    "compañero persona gente familia perro gato caballo ratón enemigo invitado muchacho muchacha nieto intérprete"
)
IMPERSONAL = _words("haber hacer ser llover nevar parecer")
TIMES = _words(
    "día noche mañana tarde semana mes año lunes martes miércoles jueves viernes sábado domingo verano invierno "
    "otoño primavera vez rato fin"
)
# Without a subject, their imperfect and conditional are the speaker's.
SPEAKERS_VERBS = _words("querer saber pensar creer necesitar esperar desear preferir tener jurar estar soler ir")
NEVER_COMMANDED = LIKE_GUSTAR | _words(
    "haber poder querer soler parecer llover nevar estar deber necesitar saber costar valer depender existir "
    "significar resultar ocurrir suceder bastar convenir merecer vivir odiar preferir conocer sonar oler nacer desear"
)
# Where a form is both a command and a third person, these describe someone and those call on the listener.
DESCRIBING = _words(
    "lucir adorar disponer temer pesar pertenecer quedar caer amenazar trabajar estudiar carecer poseer padecer sufrir "
    "creer ganar acostumbrar durar contener llegar nadar detestar admirar amar opinar entender"
)
CALLING = _words("mirar esperar tomar escuchar perdonar disculpar dejar anotar apuntar descuidar disfrutar")

# The rest are forms, not lemmas.
NEGATIONS = ("no", "nunca", "jamás", "ni")
PAST_CUES = _words("ayer anoche anteayer pasado pasada hace")
SUBJECT_PERSONS = {
    **{"yo": "1s", "nosotros": "1p", "nosotras": "1p"},
    **{"tú": "2s", "vos": "2s", "vosotros": "2p", "vosotras": "2p"},
}
