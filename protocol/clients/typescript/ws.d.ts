// All that this package needs to know of `ws`, whose full types would bring in Node's.
declare module "ws" {
  export default class extends WebSocket {
    constructor(address: string, options: { allowSynchronousEvents: boolean; maxPayload: number });
  }
}
