import pytest

from hierarchynet.project.language_level import java_version


def pom(inside="", artifact="a", **properties):
    values = "".join(f"<{name}>{value}</{name}>" for name, value in properties.items())
    return (
        f'<project xmlns="http://maven.apache.org/POM/4.0.0"><artifactId>{artifact}</artifactId>'
        f"{inside}<properties>{values.replace('_', '.')}</properties></project>"
    )


def compiler(inside):
    plugin = f"<plugin><artifactId>maven-compiler-plugin</artifactId>{inside}</plugin>"
    return f"<build><plugins>{plugin}</plugins></build>"


CHILD = "<parent><artifactId>root</artifactId></parent>"
RELEASE = "<configuration><release>${jdk}</release></configuration>"
TOOLCHAIN = "java { toolchain { languageVersion = JavaLanguageVersion.of(%s) } }\n"


@pytest.mark.parametrize(
    ("files", "version"),
    [
        ({}, 0),
        ({"a/pom.xml": pom(maven_compiler_source="1.8")}, 8),
        ({"a/pom.xml": pom(maven_compiler_source=17, maven_compiler_release=23)}, 23),
        ({"a/pom.xml": pom(java_version=25)}, 25),
        ({"a/pom.xml": pom(CHILD, jdk=24), "pom.xml": pom(compiler(RELEASE), "root", jdk=11)}, 24),
        ({"a/pom.xml": pom(CHILD), "pom.xml": pom(artifact="other", java_version=25)}, 0),
        ({"pom.xml": pom(compiler(f"<executions><e>{RELEASE}</e></executions>"), jdk=11)}, 11),
        ({"pom.xml": pom(compiler(RELEASE), jdk="${jdk}")}, 0),
        ({"pom.xml": "<project>"}, 0),
        ({"pom.xml": pom(java_version=25), "a/.git": ""}, 0),
        ({"build.gradle": "sourceCompatibility = '1.8' // not 23"}, 8),
        ({"build.gradle.kts": "java.sourceCompatibility = JavaVersion.VERSION_23"}, 23),
        ({"build.gradle": "// sourceCompatibility = 23"}, 0),
        ({"build.gradle": TOOLCHAIN % 25 + "compileJava { options.release = 17 }"}, 17),
        ({"build.gradle": TOOLCHAIN % "jdk", "gradle.properties": "jdk=24\n#jdk=8"}, 24),
        (
            {
                "settings.gradle": "",
                "a/build.gradle": TOOLCHAIN % "libs.versions.java.main.get().toInteger()",
                "gradle/libs.versions.toml": '[versions]\njava-main = "23"\nkotlin = "2"',
            },
            23,
        ),
        ({"settings.gradle": "", "a/build.gradle": "", "build.gradle": TOOLCHAIN % 21}, 21),
        ({"build.gradle": 'apply from: "$rootDir/c/j.gradle"', "c/j.gradle": TOOLCHAIN % 23}, 23),
        (
            {
                "build.gradle": "apply from: 'c/i.gradle'",
                "c/i.gradle": "apply from: 'j.gradle'",
                "c/j.gradle": "apply from: '../c/i.gradle'\noptions.release.set(17)",
            },
            17,
        ),
        ({"settings.gradle": "", "buildSrc/src/main/kotlin/j.gradle.kts": TOOLCHAIN % 23}, 23),
    ],
)
def test_the_version_comes_from_the_nearest_build(tmp_path, files, version):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert java_version(tmp_path / "a/src/main/java") == version


def test_a_changed_build_is_read_again(tmp_path):
    for version in (8, 23):
        (tmp_path / "pom.xml").write_text(pom(java_version=version))
        assert java_version(tmp_path) == version
