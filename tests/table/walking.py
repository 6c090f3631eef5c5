import numpy as np

from game.table.movement.walks import walks_of


def walking_distance(board, footing, goal):
    walks = walks_of(board, footing)
    return lambda at: walks.cells(np.array([at], float)).read([walks.to_point(goal)])[0, 0]
