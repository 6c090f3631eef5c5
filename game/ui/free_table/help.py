"""The free table's controls, on one page."""

from game.ui.tabletop.panels.help import HelpOverlay


class FreeTableHelp(HelpOverlay):
    columns = (
        {
            "Moving and measuring": (
                ("Click", "Select a model, then make a measured move"),
                ("Shift-click", "Add a waypoint, or a model to the selection"),
                ("Point", "At another model: distance, sight and charge"),
                ("Drag", "Put a model anywhere, or box a group"),
                ("Hold {alt}", "No snapping to base contact"),
                ("{q} and {e}", "Turn the selection"),
                ("{ruler}", "Ruler; Shift-click bends it"),
                ("{sight}, {threat}", "Shade what it cannot see; show its enemies' reach"),
                ("Wheel", "Zoom; a drag with the right button pans"),
                ("Esc", "Back out"),
            ),
            "Setting up": (
                ("Teams", "Add a team, a warband or profiles; save a side"),
                ("{m}, {k}, {b}", "Put down a model, a marker or a template"),
                ("Edit", "A model's base, stats, weapons and charge"),
                ("Menu", "Another table, other layouts, sharing"),
            ),
        },
        {
            "Playing a turn": (
                ("Right click", "A model's menu: tokens, wounds, a charge on it"),
                ("{next_model}", "The next model that is still to act"),
                ("{end}", "It has acted"),
                ("{x}", "It is dead, or is not"),
                ("Any number", "Type it, or a change such as -3"),
                ("{n}", "Next round: all are ready again"),
                ("{undo}", "Undo anything but a roll"),
                ("{save}", "Save under a name; all is autosaved too"),
            ),
            "Dice": (
                ("{d}", "Roll"),
                ("Success on", "Count successes; with none, the dice are added up"),
                ("Critical on", "Count criticals, which are ringed in gold"),
                ("Click a die", "Pick it, to roll it again"),
                ("With a friend", "Neither machine can steer a roll"),
                ("Keep hits", "The next roll has a die for each success"),
            ),
        },
    )
