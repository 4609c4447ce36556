import pkgutil

import dtviz


def test_every_public_name_is_callable_and_no_submodule_can_replace_it():
    assert all(callable(getattr(dtviz, name)) for name in dtviz.__all__)
    assert not {module.name for module in pkgutil.iter_modules(dtviz.__path__)} & {*dtviz.__all__}
