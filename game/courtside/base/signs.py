"""The signs of the four actions, as SVG paths on a 24-unit grid. The court and the page's icons share them."""

ACTION_SIGNS = {
    "shoot": "M3 20Q6 4 15 8M13 13h9M14.5 13l1.5 7h3l1.5-7M15.5 7a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
    "swipe": "M4 15L13 4M7 20L19 6M14 20l6-7",
    "jump": "M6 10l6-6 6 6M6 16l6-6 6 6M6 21h12",
    "assist": "M12 3l8 3v6c0 4.5-3.5 7.5-8 9c-4.5-1.5-8-4.5-8-9V6zM12 8.5v6M9 11.5h6",
}
