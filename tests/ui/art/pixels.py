import numpy as np
import pygame


def pixels(surface):
    """Indexed by x, y and channel."""
    return pygame.surfarray.array3d(surface).astype(int)


def difference(first, second):
    return np.abs(pixels(first) - pixels(second)).max(axis=2)


def on_grey(sprite):
    ground = pygame.Surface(sprite.size)
    ground.fill((90, 90, 90))
    ground.blit(sprite, (0, 0))
    return ground


def box(west, north, east, south):
    return (west, north), (east, north), (east, south), (west, south)
