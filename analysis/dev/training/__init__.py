"""Makes the model that ships in `analysis/models`. Nothing else imports this while advising."""
