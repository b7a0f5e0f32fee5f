"""How much each consideration counts with the computer player.

A play is made if it outweighs the other plays, and the loss of the least useful card. The values were found by
self-play: `python -m benchmarks.mille.tune`.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    # Keeping a distance card
    keep_distance: float = -1.02
    keep_step: float = 0.82
    keep_first_200: float = 0.99  # which would cost Safe Trip
    keep_slow: float = 2.69  # a 25 or 50, under a speed limit
    keep_glut: float = -0.48  # for each other distance card held
    keep_finish: float = 6.49  # for its part in an exact finish
    # Keeping a remedy
    keep_needed: float = 6.28
    keep_remedy: float = 2.25
    keep_remedy_threat: float = 2.18  # for each of its hazards still unseen
    keep_remedy_common: float = -0.03  # for each like it still unseen
    keep_remedy_spare: float = -8.23  # for each other like it in hand
    keep_remedy_covered: float = -11.07  # its safety is in hand
    keep_roll: float = 4.35
    keep_roll_threat: float = 0.11
    keep_roll_spare: float = -2.82
    keep_roll_covered: float = -5.96
    keep_end_of_limit: float = -0.3
    # Keeping a hazard
    keep_hazard: float = 6.75
    keep_stop: float = -0.32
    keep_limit: float = -1.73
    keep_hazard_cure: float = 0.09  # for the chance that the rival holds its remedy
    keep_hazard_glut: float = -1.13
    # Driving
    drive: float = 3.17
    drive_step: float = 1.17
    drive_finish: float = 8.7  # for what it does to the chance of an exact finish
    drive_first: float = 3.18  # which ends the threat of a Shut-out
    drive_first_200: float = -1.81
    drive_first_200_progress: float = -1.59
    drive_first_200_rival: float = 3.35
    drive_first_200_pair: float = -0.72  # another 200 is in hand
    finish_outs: float = 1.51  # a finish that is one draw away, against one that is in hand
    finish_cards: float = -0.12  # for each step still to drive
    # Curing
    roll: float = 7.22
    remedy: float = 8.22
    remedy_then_go: float = 0.81
    end_of_limit: float = 4.79
    end_of_limit_long: float = 1.82  # for each card that the limit holds back
    end_of_limit_moving: float = -0.94
    # Attacking
    attack: float = 13.62
    attack_stop: float = -0.14
    attack_limit: float = -7.21
    attack_limit_moving: float = 4.01
    attack_limit_late: float = -6.25  # the rival needs only a 25 or a 50
    attack_progress: float = 0.31
    attack_cure: float = 1.08
    attack_coup: float = -6.2  # for the chance that the rival holds its safety
    attack_shut_out: float = -0.3
    # Laying a safety, rather than keeping it for a coup
    lay: float = -4.07
    lay_coup: float = -1.09  # for each of its hazards still unseen
    lay_cures: float = 2.56
    lay_no_remedy: float = 7.61
    lay_starts: float = -0.11  # Right of Way, for a car that needs only a Roll
    lay_lifts: float = 2.68  # Right of Way, under a speed limit
    lay_right_of_way: float = 0.0
    lay_threat: float = 6.11  # a rival is one card from home
    lay_near: float = 4.91  # a rival is two
    # Putting off the finish, for Delayed Action
    wait: float = 0.88
    wait_pack: float = -0.34  # for each card still to be drawn
    wait_rival_far: float = 3.01
    wait_rival_stopped: float = 1.31
    wait_hazards: float = -0.55  # for each unseen hazard that could stop this car
    wait_shut_out: float = -0.35
