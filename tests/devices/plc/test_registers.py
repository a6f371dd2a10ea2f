from hypothesis import given
from hypothesis import strategies as st

from ringsight.devices.plc.registers import Inputs, Outputs, following
from ringsight.domain.line_settings import BLOCK_REGISTERS

blocks = st.lists(st.integers(0, 65535), min_size=BLOCK_REGISTERS, max_size=BLOCK_REGISTERS)


@given(blocks, st.booleans())
def test_both_blocks_survive_a_round_trip(words, low_word_first):
    assert Outputs.decode(words, low_word_first).encode(low_word_first) == words
    words[4:8] = [0] * 4
    assert Inputs.decode(words, low_word_first).encode(low_word_first) == words


def test_a_part_id_has_its_high_word_first_unless_the_plc_differs():
    assert Outputs(part_id=0x10002).encode(False)[3:5] == [1, 2]
    assert Outputs(part_id=0x10002).encode(True)[3:5] == [2, 1]


def test_a_counter_never_returns_to_zero():
    assert [following(n) for n in (0, 32766, 32767)] == [1, 32767, 1]
