"""Who has clinched and who is out, proved over every way in which a season can end."""
