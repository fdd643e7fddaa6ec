"""Small projects, laid out as their tools lay them out, each with a tic-tac-toe engine."""

import json
import os
import sys

import pytest
from attrs import field, frozen

from tests.starters.filling import ENGINE_FOLDER, needs
from tests.tools import needs_node


@frozen(kw_only=True)
class Project:
    language: str
    files: dict[str, str]
    engine: str  # the file that holds the engine
    own_build: str  # a shell command that must still work once the adapter is there
    adapter: str  # where the adapter belongs
    run: str  # the command that runs it
    marks: list = field(factory=list)
    flags: tuple[str, ...] = ()
    working_folder: str = "."


def engine(name):
    return (ENGINE_FOLDER / name).read_text()


def cargo_toml(edition):
    return f'[package]\nname = "my-game"\nversion = "0.1.0"\nedition = "{edition}"\n'


def csproj(kind):
    return f"""<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>{kind}</OutputType>
    <TargetFramework>net8.0</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <Nullable>enable</Nullable>
  </PropertyGroup>
</Project>
"""


def pom(dependencies=""):
    return f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>my</groupId><artifactId>game</artifactId><version>1</version>
  <properties>
    <maven.compiler.source>8</maven.compiler.source>
    <maven.compiler.target>8</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <build><plugins>
    <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
    <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version></plugin>
  </plugins></build>
  <dependencies>{dependencies}</dependencies>
</project>
"""


def tsconfig(**options):
    checks = ["strict", "noUnusedLocals", "noUnusedParameters", "noUncheckedIndexedAccess"]
    options |= dict.fromkeys(checks, True) | {"rootDir": "src", "outDir": "dist", "types": []}
    return json.dumps({"compilerOptions": options})


SOAK = [pytest.mark.soak]
ON_GITHUB = pytest.mark.skipif(
    "GITHUB_ACTIONS" not in os.environ, reason="it fetches Maven plugins, so the workflow runs it"
)
ES_MODULE_ENGINE = engine("engine.js").replace("module.exports =", "export")
CSHARP_ENGINE = "#nullable disable\n" + engine("Engine.cs").replace(
    "class Engine", "public class Engine"
)
CSHARP_PROGRAM = {
    "Game.csproj": csproj("Exe"),
    "Program.cs": "Console.WriteLine(new Engine(1).Status());\n",
    "Engine.cs": CSHARP_ENGINE,
}
GO_LIBRARY = {
    "go.mod": "module example.com/game\n\ngo 1.19\n",
    "engine.go": engine("engine.go").replace("package main", "package game"),
}
GSON = """<dependency>
  <groupId>com.google.code.gson</groupId><artifactId>gson</artifactId><version>2.11.0</version>
</dependency>"""
JAVA_ENGINE = "package my.game;\n" + engine("Engine.java")
JAVA_ENGINE_WITH_GSON = JAVA_ENGINE.replace(
    "class Engine {", "class Engine { static final Object GSON = new com.google.gson.Gson();"
)
BUILD_WHEEL = f"{sys.executable} -m pip wheel --quiet --no-deps --wheel-dir dist ."
PYPROJECT = '[project]\nname = "game"\nversion = "1"\n'

SETUP_PY = "from setuptools import setup\n\nsetup({})\n"
ONE_MODULE_BUILDS = {
    "pyproject": {"pyproject.toml": PYPROJECT},
    "setup.py": {"setup.py": SETUP_PY.format("name='game', version='1'")},
    "setup.cfg": {"setup.py": SETUP_PY.format(""), "setup.cfg": "[metadata]\nname = game\n"},
    "and-examples": {"pyproject.toml": PYPROJECT, "examples/__init__.py": ""},
}

PROJECTS = {
    "cargo-library": Project(
        language="rust",
        files={"Cargo.toml": cargo_toml(2018), "src/lib.rs": engine("engine.rs")},
        engine="src/lib.rs",
        own_build="cargo check",
        adapter="src/bin/adapter.rs",
        run="cargo run -q --bin adapter",
        marks=needs("cargo"),
    ),
    "cargo-program-from-src": Project(
        language="rust",
        files={
            "Cargo.toml": cargo_toml(2021),
            "src/main.rs": "pub mod engine;\nfn main() {}\n",
            "src/engine.rs": engine("engine.rs"),
        },
        engine="src/engine.rs",
        own_build="cargo run",
        adapter="examples/adapter.rs",
        run="cargo run -q --example adapter",
        marks=needs("cargo"),
        working_folder="src",
    ),
    "go-library": Project(
        language="go",
        files=GO_LIBRARY,
        engine="engine.go",
        own_build="go build ./...",
        adapter="cmd/adapter/main.go",
        run="go run ./cmd/adapter",
        marks=needs("go"),
    ),
    "go-library-with-out": Project(
        language="go",
        files=GO_LIBRARY,
        engine="engine.go",
        own_build="go build ./...",
        adapter="adapter.go",
        run="go run adapter.go",
        marks=needs("go"),
        flags=("--out=adapter.go",),
    ),
    "go-program": Project(
        language="go",
        files={
            "go.mod": GO_LIBRARY["go.mod"],
            "main.go": "package main\n\nfunc main() {}\n",
            "engine.go": engine("engine.go"),
        },
        engine="engine.go",
        own_build="go run .",
        adapter="adapter.go",
        run="./adapter",
        marks=needs("go"),
    ),
    "java-package": Project(
        language="java",
        files={
            "src/my/game/Engine.java": JAVA_ENGINE,
            "src/my/game/State.java": "package my.game;\nclass State {}\n",
        },
        engine="src/my/game/Engine.java",
        own_build="javac -d out src/my/game/*.java",
        adapter="src/my/game/Adapter.java",
        run="java -cp src my.game.Adapter",
        marks=needs("javac"),
    ),
    "java-from-inside-a-package": Project(
        language="java",
        files={
            "my/game/Engine.java": JAVA_ENGINE,
            "my/game/Adapter.java": "package my.game;\nclass Adapter {}\n",
        },
        engine="my/game/Engine.java",
        own_build="javac -d out my/game/*.java",
        adapter="my/game/KitAdapter.java",
        run="java -cp ../.. my.game.KitAdapter",
        marks=needs("javac") + SOAK,
        flags=("--out=KitAdapter.java",),
        working_folder="my/game",
    ),
    "maven": Project(
        language="java",
        files={"pom.xml": pom(), "src/main/java/my/game/Engine.java": JAVA_ENGINE},
        engine="src/main/java/my/game/Engine.java",
        own_build="mvn -q compile",
        adapter="src/main/java/my/game/Adapter.java",
        run="java -cp target/classes my.game.Adapter",
        marks=needs("mvn") + SOAK,
    ),
    "maven-with-a-library": Project(
        language="java",
        files={"pom.xml": pom(GSON), "src/main/java/my/game/Engine.java": JAVA_ENGINE_WITH_GSON},
        engine="src/main/java/my/game/Engine.java",
        own_build="mvn -q compile",
        adapter="src/main/java/my/game/Adapter.java",
        run="java -cp target/classes:target/dependency/* my.game.Adapter",
        marks=[*needs("mvn"), *SOAK, ON_GITHUB],
    ),
    "gradle": Project(
        language="java",
        files={
            "settings.gradle": "include 'app'\n",
            "app/build.gradle": "plugins { id 'java' }\n",
            "app/src/main/java/my/game/Engine.java": JAVA_ENGINE,
        },
        engine="app/src/main/java/my/game/Engine.java",
        own_build="gradle -q jar",
        adapter="app/src/main/java/my/game/Adapter.java",
        run="java -cp build/classes/java/main:build/resources/main my.game.Adapter",
        marks=needs("gradle") + SOAK,
        working_folder="app",
    ),
    "dotnet-top-level-statements": Project(
        language="csharp",
        files=CSHARP_PROGRAM,
        engine="Engine.cs",
        own_build="dotnet run | grep playing",
        adapter="Adapter/Adapter.cs",
        run="dotnet run --no-build --project Adapter/Adapter.csproj",
        marks=needs("dotnet") + SOAK,
    ),
    "dotnet-with-out": Project(
        language="csharp",
        files=CSHARP_PROGRAM,
        engine="Engine.cs",
        own_build="dotnet run | grep playing",
        adapter="Adapter.cs",
        run="dotnet run --no-build --project Adapter/Adapter.csproj",
        marks=needs("dotnet") + SOAK,
        flags=("--out=Adapter.cs",),
    ),
    "dotnet-solution": Project(
        language="csharp",
        files={
            "Game.sln": "Microsoft Visual Studio Solution File, Format Version 12.00\n",
            "src/App/App.csproj": csproj("Exe"),
            "src/App/Program.cs": "Console.WriteLine();\n",
            "src/Rules/Rules.csproj": csproj("Library"),
            "src/Rules/Engine.cs": CSHARP_ENGINE,
        },
        engine="src/Rules/Engine.cs",
        own_build="dotnet sln add src/*/*.csproj && dotnet build",
        adapter="Adapter/Adapter.cs",
        run="dotnet run --no-build --project Adapter/Adapter.csproj",
        marks=needs("dotnet") + SOAK,
    ),
    "make-with-a-wildcard": Project(
        language="cpp",
        files={
            "Makefile": "game: $(wildcard *.cpp)\n\tg++ -o $@ $^\n",
            "main.cpp": "int main() {}\n",
            "include/engine.hpp": engine("engine.hpp"),
        },
        engine="include/engine.hpp",
        own_build="make",
        adapter="adapter.cpp",
        run="./adapter",
        marks=needs("g++", "make"),
    ),
    "es-modules": Project(
        language="javascript",
        files={"package.json": '{"type": "module"}', "engine.js": ES_MODULE_ENGINE},
        engine="engine.js",
        own_build="node engine.js",
        adapter="adapter.mjs",
        run="node adapter.mjs",
        marks=[needs_node],
    ),
    "es-modules-with-out": Project(
        language="javascript",
        files={"package.json": '{"type": "module"}', "src/engine.js": ES_MODULE_ENGINE},
        engine="src/engine.js",
        own_build="node src/engine.js",
        adapter="src/adapter.js",
        run="node src/adapter.js",
        marks=[needs_node],
        flags=("--out=src/adapter.js",),
    ),
    "mjs-in-a-commonjs-package": Project(
        language="javascript",
        files={"package.json": "{}", "engine.js": engine("engine.js")},
        engine="engine.js",
        own_build="node engine.js",
        adapter="adapter.mjs",
        run="node adapter.mjs",
        marks=[needs_node],
        flags=("--out=adapter.mjs",),
    ),
    "typescript-es-modules": Project(
        language="typescript",
        files={
            "package.json": '{"type": "module"}',
            "tsconfig.json": tsconfig(module="nodenext", verbatimModuleSyntax=True),
            "src/engine.ts": engine("engine.ts"),
        },
        engine="src/engine.ts",
        own_build="npx tsc && test -f dist/engine.js",
        adapter="src/adapter.ts",
        run="npx --yes tsx src/adapter.ts",
        marks=needs("npm"),
    ),
    "typescript-commonjs": Project(
        language="typescript",
        files={
            "package.json": "{}",
            "tsconfig.json": tsconfig(module="commonjs", target="es2016", lib=["es2016"]),
            "src/engine.ts": engine("engine.ts"),
        },
        engine="src/engine.ts",
        own_build="npx tsc && test -f dist/engine.js",
        adapter="src/adapter.ts",
        run="npx --yes tsx src/adapter.ts",
        marks=needs("npm") + SOAK,
    ),
    "python-src": Project(
        language="python",
        files={"pyproject.toml": PYPROJECT, "src/engine.py": engine("engine.py")},
        engine="src/engine.py",
        own_build=BUILD_WHEEL,
        adapter="adapter.py",
        run=f"{sys.executable} adapter.py",
        marks=SOAK,
    ),
    **{
        f"python-one-module-{name}": Project(
            language="python",
            files={"engine.py": engine("engine.py"), **files},
            engine="engine.py",
            own_build=BUILD_WHEEL,
            adapter="tools/adapter.py",
            run=f"{sys.executable} tools/adapter.py",
            marks=SOAK,
        )
        for name, files in ONE_MODULE_BUILDS.items()
    },
}
