"""How much each consideration counts with the computer player.

A play is made if it outweighs the other plays, and the loss of the least useful card. The values were found by
self-play: `python -m benchmarks.mille.tune`.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    # Keeping a distance card
    keep_distance: float = 0.5
    keep_step: float = 0.5
    keep_first_200: float = -1.0  # which would cost Safe Trip
    keep_slow: float = 1.0  # a 25 or 50, under a speed limit
    keep_glut: float = -0.2  # for each other distance card held
    keep_finish: float = 4.0  # for its part in an exact finish
    # Keeping a remedy
    keep_needed: float = 6.0
    keep_remedy: float = 1.5
    keep_remedy_threat: float = 0.7  # for each of its hazards still unseen
    keep_remedy_common: float = -0.1  # for each like it still unseen
    keep_remedy_spare: float = -2.0  # for each other like it in hand
    keep_remedy_covered: float = -3.0  # its safety is in hand
    keep_roll: float = 3.0
    keep_roll_threat: float = 0.2
    keep_roll_spare: float = -1.7
    keep_roll_covered: float = -3.0
    keep_end_of_limit: float = -0.7
    # Keeping a hazard
    keep_hazard: float = 4.0
    keep_stop: float = -0.5
    keep_limit: float = -1.5
    keep_hazard_cure: float = -0.5  # for the chance that the rival holds its remedy
    keep_hazard_glut: float = -0.3
    # Driving
    drive: float = 1.0
    drive_step: float = 0.5
    drive_finish: float = 3.0  # for what it does to the chance of an exact finish
    drive_first: float = 2.0  # which ends the threat of a Shut-out
    drive_first_200: float = -1.0
    drive_first_200_progress: float = -3.0
    drive_first_200_rival: float = 2.0
    drive_first_200_pair: float = 1.0  # another 200 is in hand
    finish_outs: float = 2.0  # a finish that is one draw away, against one that is in hand
    finish_cards: float = -0.05  # for each step still to drive
    # Curing
    roll: float = 4.0
    remedy: float = 4.0
    remedy_then_go: float = 1.0
    end_of_limit: float = 1.0
    end_of_limit_long: float = 1.0  # for each card that the limit holds back
    end_of_limit_moving: float = 0.5
    # Attacking
    attack: float = 7.0
    attack_stop: float = -0.5
    attack_limit: float = -3.0
    attack_limit_moving: float = 1.0
    attack_limit_late: float = -3.0  # the rival needs only a 25 or a 50
    attack_progress: float = 2.0
    attack_cure: float = -1.0
    attack_coup: float = -4.0  # for the chance that the rival holds its safety
    attack_shut_out: float = 1.0
    # Laying a safety, rather than keeping it for a coup
    lay: float = -1.5
    lay_coup: float = -0.5  # for each of its hazards still unseen
    lay_cures: float = 3.0
    lay_no_remedy: float = 3.0
    lay_starts: float = 1.0  # Right of Way, for a car that needs only a Roll
    lay_lifts: float = 1.5  # Right of Way, under a speed limit
    lay_right_of_way: float = 1.0
    lay_threat: float = 6.0  # a rival is one card from home
    lay_near: float = 2.0  # a rival is two
    # Putting off the finish, for Delayed Action
    wait: float = 1.0
    wait_pack: float = -0.2  # for each card still to be drawn
    wait_rival_far: float = 1.0
    wait_rival_stopped: float = 0.5
    wait_hazards: float = -0.4  # for each unseen hazard that could stop this car
    wait_shut_out: float = -1.0
