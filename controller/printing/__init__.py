"""The print kit, as PDFs."""
