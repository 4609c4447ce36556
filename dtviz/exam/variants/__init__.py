"""Different tables for one exercise, all equally hard. docs/variants.md describes them."""
