import pytest

from hierarchynet.project.jdk import _declarations, jdk_file


@pytest.mark.parametrize("package", ["java.lang", "java.util", "java.util.function", "java.io"])
def test_the_common_packages_are_read_without_errors(package):
    types = [t for name in _declarations(package) for t in jdk_file(package, name).types]
    assert len(types) > 40
    for each in types:
        types += each.types
        assert not any(part.is_misread for part in (each, *each.methods, *each.constructors))
