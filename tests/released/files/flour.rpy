default sacks = 0
default told = False

label start:
    menu:
        "Carry the sacks":
            $ sacks += 3
            jump home
        "Gossip":
            "The miller is in debt."
            jump home
        "Share out the flour":
            $ sacks = 6 // sacks
            jump home
        "Climb":
            jump loft
        "Unlock the vault" if told:
            jump vault

label loft:
    menu:
        "Wait":
            jump loft

label home:
    "You go home."
    return

label vault:
    "You are rich."
    return
