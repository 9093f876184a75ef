from django import forms

from droidforge.notices.addresses import Address, read_address
from droidforge.notices.models import Topic


class WebhookForm(forms.Form):
    # The log hides any field with "key" in its name. This widget never shows its value again, even after an error.
    webhook_key = forms.CharField(
        label="Webhook address",
        required=False,
        max_length=500,
        widget=forms.PasswordInput({"type": "text", "autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
        help_text="It is a secret, so it is never shown again.",
    )
    topics = forms.MultipleChoiceField(
        label="What to post", choices=Topic.choices, required=False, widget=forms.CheckboxSelectMultiple
    )

    def ask_for_replacement(self) -> None:
        """Word the form for a campaign that has an address already."""
        field = self.fields["webhook_key"]
        field.label, field.help_text = "New webhook address", "Leave it empty to change only what is posted."

    def clean_webhook_key(self) -> Address | None:
        text = self.cleaned_data["webhook_key"]
        address = read_address(text)
        if text and not address:
            raise forms.ValidationError(
                "That is not a Discord webhook's address. One starts with https://discord.com/api/webhooks/ "
                "and comes from the button Copy Webhook URL."
            )
        return address
