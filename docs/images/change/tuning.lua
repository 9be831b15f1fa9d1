-- The change that the picture of a replay shows.
return { hunter = { gun_combat = { speed = 1.6 } } }
