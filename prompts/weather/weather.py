"""A weather tool over made-up figures: replace the table with a real service."""

from livekit.agents import function_tool

SAMPLE_WEATHER = {
    "London": ("cloudy with light rain", 12),
    "Paris": ("sunny", 18),
    "New York": ("clear and windy", 15),
    "Tokyo": ("humid with showers", 24),
    "Sydney": ("sunny", 27),
}


@function_tool
async def get_weather(city: str) -> str:
    """Get the weather forecast in a city: its temperature, and whether there is rain, sun or wind.

    Args:
        city: The name of the city.
    """
    for name, (sky, degrees) in SAMPLE_WEATHER.items():
        if name.casefold() in city.casefold():
            return f"In {name} it is {sky}, at {degrees} degrees Celsius. This is sample data."
    return f"I have no weather for that place. My sample data covers {', '.join(SAMPLE_WEATHER)}."
