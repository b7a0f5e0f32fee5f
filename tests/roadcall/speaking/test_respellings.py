from roadcall.storage.settings import Settings
from voice.clauses import clauses


def test_a_game_respells_its_own_words_and_the_family_has_the_last_word():
    line = "Coup fourré! Mille Bornes."
    assert clauses(line, Settings().respellings) == ["Coo foo-ray!", "Meel born."]
    assert clauses(line, Settings(pronounce="mille bornes=mill borns").respellings)[1] == "Mill borns."
