// The scene of ../scene.hpp.

export function buildScene(strobe, world, dimensions) {
    const at = (x, y, z = 0) => [x, y, z].slice(0, dimensions);
    const ground = world.createBody({ type: 'static' });
    world.createCollider(ground, { kind: 'plane' }, { material: { friction: 0.8 } });

    const points = [at(-0.5, 0), at(0.5, 0), at(0, 0.75), at(0, 0.25)];
    points[3][dimensions - 1] += 0.25;
    const rock = world.createBody({ position: at(0, 2), linearVelocity: at(1, 0), name: 'rock' });
    world.createCollider(rock, { kind: 'hull', points, rounding: 0.125 }, { filter: { category: 4 } });

    const arm = world.createBody({ position: at(5, 3) });
    world.createCollider(arm, { kind: 'capsule', radius: 0.25 }, { density: 50 });
    const hinge = world.createJoint({ kind: 'hinge', bodyB: arm, limit: { max: 1 } }, at(4, 3));
    world.joint(hinge).hinge().setMotor({ speed: 1, maxForce: 500 });

    const chassis = world.createBody({ position: at(-10, 0.75) });
    world.createCollider(chassis, { kind: 'box', halfExtents: at(1.5, 0.25, 0.25) });
    const wheels = [{ position: at(1, -0.375) }, { position: at(-1, -0.375), width: 0.25 }];
    world.vehicle(world.createVehicle({ body: chassis, wheels })).setInput({ throttle: 0.5 });

    world.createRagdoll(strobe[`RagdollDef${dimensions}`].humanoid(), { position: at(10, 1) });
    world.character(world.createCharacter({ position: at(20, 0), radius: 0.4 })).move(at(1, -1), 0.25);

    world.createCollider(ground, { kind: 'ball', radius: 1.5 }, { fluid: { waves: [{ amplitude: 0.125, speed: 2 }] } });
}
