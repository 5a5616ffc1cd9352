"""Has MkDocs render the Markdown where it lies in the repository, as GitHub shows it."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

_ROOT = Path(__file__).resolve().parents[2]
_PAGES = "README.md", "CHANGELOG.md", "docs/*/*.md", "hardware/*.md"
_LINK = re.compile(r"(?<=\]\()[^):#]+(?=[)#])")  # the path of a link within the repository
_STEP = re.compile(r"^\d\. .*\n(?:(?:   .*)?\n)+", re.MULTILINE)  # an item of a numbered list


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Publish the theme, the pages and the files that they link to, and nothing else."""
    published = [file for file in files if file.src_dir != config.docs_dir]
    pages = {page for pattern in _PAGES for page in _ROOT.glob(pattern)}
    paths = set(pages)
    for page in pages:
        links = _LINK.findall(page.read_text("utf-8"))
        paths |= {(page.parent / link).resolve() for link in links}
    for folder in sorted(filter(Path.is_dir, paths)):
        inside = sorted(folder.glob("[!.]*.*"))
        paths.update(inside)
        published.append(_listing(folder, inside, config))
    for path in sorted(filter(Path.is_file, paths)):
        published.append(File(_name(path), str(_ROOT), config.site_dir, use_directory_urls=False))
    return Files(published)


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    """MkDocs needs four spaces in a list, and a page in place of each folder that is linked to."""
    markdown = _STEP.sub(lambda step: step[0].replace("\n ", "\n  "), markdown)
    here = (_ROOT / page.file.src_uri).parent
    return _LINK.sub(lambda link: link[0] + "/index.md" * (here / link[0]).is_dir(), markdown)


def on_page_content(html: str, **_: object) -> str:
    """GitHub drops the backslash that keeps a bar from ending a table's cell, even in code."""
    return re.sub(r"<td.*?</td>", lambda cell: cell[0].replace("\\|", "|"), html)


def _listing(folder: Path, inside: list[Path], config: MkDocsConfig) -> File:
    lines = [f"# {_name(folder)}\n", *(f"- [{path.name}]({path.name})" for path in inside)]
    return File.generated(
        config,
        f"{_name(folder)}/index.md",
        content="\n".join(lines),
        inclusion=InclusionLevel.NOT_IN_NAV,
    )


def _name(path: Path) -> str:
    return path.relative_to(_ROOT).as_posix()
