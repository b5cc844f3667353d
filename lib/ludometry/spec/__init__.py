"""The file formats: JSON and YAML are parsed and validated into frozen pydantic models."""
