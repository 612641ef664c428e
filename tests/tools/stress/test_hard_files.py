from tools.stress.hard_files import FILES, use
from tools.wire import Wire


def test_one_server_refuses_a_file_past_a_limit_and_documents_one_below_it():
    with Wire() as wire:
        wire.initialize()
        assert not use(wire, FILES["10,000 nested brackets"]())[0]
        assert "brackets nest deeper" in str(wire.warnings())
        assert use(wire, FILES["10,000 chained operators"]())[0]
