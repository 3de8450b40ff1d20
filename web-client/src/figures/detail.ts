/** How finely figures are drawn. Sizes are shares of the picture's height. */
export interface Detail {
  /** Somebody smaller is a sprite. */
  leastArticulatedSize: number;
  maxArticulated: number;
  /** Somebody smaller gets the cheap mesh, and is not posed in every frame. */
  nearSize: number;
  maxFramesPerPose: number;
}

export const LIVE_DETAIL: Detail = {
  leastArticulatedSize: 0.018,
  maxArticulated: 1500,
  nearSize: 0.055,
  maxFramesPerPose: 10,
};

/** For frames that may take as long as they need: all that a picture so many pixels high can show. */
export function filmDetail(height: number): Detail {
  return {
    leastArticulatedSize: 6 / height,
    maxArticulated: 5000,
    nearSize: 28 / height,
    maxFramesPerPose: 1,
  };
}
