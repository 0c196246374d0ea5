import { buildScene } from '../scene.js';

export function hashOfScene(strobe) {
    const world = new strobe.World3();
    buildScene(strobe, world, 3);
    for (let i = 0; i < 60; ++i) world.step(1 / 60);
    return String(world.stateHash());
}
