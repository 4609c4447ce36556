"""The hook by which Jupyter shows a trace or a node."""


class Displayed:
    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        # The one import against the pipeline's direction. Only a notebook ever runs it.
        from dtviz.notebook import displays

        return displays(self)
