import { init } from 'strobe-physics/3d';

import { hashOfScene } from './hash.js';

init().then((strobe) => postMessage(hashOfScene(strobe)));
