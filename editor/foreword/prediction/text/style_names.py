"""The kinds of text that a model can be tuned to. Light enough for any part to import."""

GENERAL = "general"
# Name: label.
STYLES = {
    GENERAL: "General",
    "email": "E-mail",
    "chat": "Chat",
    "blog": "Blog",
    "news": "News",
    "social": "Social",
}
