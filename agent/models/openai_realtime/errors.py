"""The codes of the provider's errors that the backend acts on."""

from onevoice.models.openai_realtime.wire import Json

MISSING_REFERENCE = "invalid_reference_item_id"
BUSY = "conversation_already_has_active_response"
FATAL = {
    "insufficient_quota",
    "credit_balance_exhausted",
    "invalid_api_key",
    "account_deactivated",
    "billing_hard_limit_reached",
    "invalid_model",
    "missing_model",
    "model_not_found",
    "unsupported_transcription_model",
    "unsupported_audio_transport",
    "unsupported_audio_format",
}


def status_details(response: Json) -> Json:
    details = response.get("status_details")
    return details if isinstance(details, dict) else {}


def is_fatal(error: Json) -> bool:
    return bool({error.get("code"), error.get("type")} & FATAL)
