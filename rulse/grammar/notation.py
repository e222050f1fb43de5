"""The parts of the gloss notation that code must know. docs/notation.md has the rest."""

NAME_SUFFIX = "-NP"
PLURAL_SUFFIX = "-PL"
PUNCTUATION = frozenset("?!,.")

UNCERTAIN_PARSE = "uncertain-parse"
DOUBTS = {
    "guessed-subject": "The sentence names no subject; it could be he, she, it, they or a polite you.",
    "ambiguous-possessive": "This possessive could mean his, her, its, their or a polite your.",
    "ambiguous-pronoun": "This pronoun could stand for a person, a thing or a polite you.",
    "ambiguous-se": "This se could be reflexive, reciprocal, passive or impersonal.",
    "ambiguous-tense": "This verb has the same form in the present and in the past.",
    "ban-or-no-need": "This was read as 'need not', but it can also be a ban.",
    UNCERTAIN_PARSE: "The analyzer is unsure how the words of this sentence fit together.",
}
