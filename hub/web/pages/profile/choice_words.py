"""What a conflict between two edits calls the choices that the profile's forms share."""

from hub_core.i18n.language import translatable

CHOICE_WORDS = {
    "email_frequency": translatable("How often"),
    "instant": translatable("At once"),
    "hourly": translatable("Hourly"),
    "daily": translatable("Daily"),
    "weekly": translatable("Weekly"),
    "off": translatable("Off"),
    "usual": translatable("Usual"),
    "push": translatable("Push"),
    "all": translatable("All"),
    "personal": translatable("Personal"),
    "inbox": translatable("Unread count"),
    "true": translatable("Counted"),
    "false": translatable("Not counted"),
}
