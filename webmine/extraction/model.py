"""What the parts of a template file have in common."""

from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from webmine.extraction.xpath_checks import check_xpath


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    def replace(self, **changes: object) -> Self:
        """A copy with some options changed. They are not checked."""
        return self.model_copy(update=changes)


def listed(value: object) -> object:
    """Wherever the format takes a list, one item alone will do."""
    return value if isinstance(value, list | tuple) else [value]


T = TypeVar("T")
Several = Annotated[tuple[T, ...], BeforeValidator(listed)]
XPath = Annotated[str, AfterValidator(check_xpath)]
