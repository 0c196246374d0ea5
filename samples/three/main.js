// The usual game loop: fixed steps, and poses that are interpolated and read in one call. A click throws a crate.

import { init } from 'strobe-physics/3d';
import * as THREE from 'three';

const { World3, FixedTimestep } = await init();
const world = new World3();

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45);
camera.position.set(9, 7, 14);
camera.lookAt(0, 2.5, 0);

const sun = new THREE.DirectionalLight('white', 2.5);
sun.position.set(-9, 14, 7);
sun.castShadow = true;
sun.shadow.camera = new THREE.OrthographicCamera(-12, 12, 12, -12, 1, 40);
const floor = new THREE.Mesh(new THREE.CircleGeometry(200), new THREE.MeshLambertMaterial({ color: '#9aa3a8' }));
floor.rotateX(-Math.PI / 2).receiveShadow = true;
const scene = new THREE.Scene().add(sun, floor, new THREE.HemisphereLight('white', '#445', 1.2));
scene.background = new THREE.Color('#cfdde8');
world.createCollider(world.createBody({ type: 'static' }), { kind: 'plane' });

/** @type {import('strobe-physics/3d').BodyId[]} */
const bodies = [];
/** @type {THREE.Mesh[]} */
const meshes = [];
const cube = new THREE.BoxGeometry();
let poses = new Float32Array(0);

/** @param {import('strobe-physics/3d').BodyDef3} def */
function addCrate(def) {
    const body = world.createBody(def);
    world.createCollider(body, { kind: 'box', halfExtents: [0.5, 0.5, 0.5] });
    const color = new THREE.Color().setHSL(bodies.length / 17, 0.65, 0.5);
    const mesh = new THREE.Mesh(cube, new THREE.MeshLambertMaterial({ color }));
    mesh.castShadow = mesh.receiveShadow = true;
    scene.add(mesh);
    bodies.push(body);
    meshes.push(mesh);
    poses = new Float32Array(7 * bodies.length);
}

for (let row = 0; row < 7; ++row) {
    for (let i = 0; i < 7 - row; ++i) addCrate({ position: [1.05 * (i + row / 2 - 3), row + 0.5, 0] });
}

addEventListener('pointerdown', (event) => {
    const aim = new THREE.Raycaster();
    const place = new THREE.Vector2((2 * event.clientX) / innerWidth - 1, 1 - (2 * event.clientY) / innerHeight);
    aim.setFromCamera(place, camera);
    addCrate({ position: aim.ray.origin.toArray(), linearVelocity: aim.ray.direction.multiplyScalar(35).toArray() });
});

function fitWindow() {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
}
addEventListener('resize', fitWindow);
fitWindow();

const status = /** @type {HTMLElement} */ (document.getElementById('status'));
const timestep = new FixedTimestep();
let before = performance.now();

renderer.setAnimationLoop((now) => {
    for (let steps = timestep.advance((now - before) / 1000); steps > 0; --steps) world.step(timestep.dt());
    before = now;

    world.readPoses(poses, bodies, timestep.fraction());
    meshes.forEach((mesh, i) => {
        mesh.position.fromArray(poses, 7 * i);
        mesh.quaternion.fromArray(poses, 7 * i + 3);
    });
    renderer.render(scene, camera);
    status.textContent = `${bodies.length} crates, ${world.stats().islands.awakeBodyCount} awake. Click to throw one.`;
});
