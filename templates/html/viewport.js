// A window on a drawing. It scrolls as any element does, and can be dragged and zoomed.

const LEAST_ZOOM = 0.01;
const FAR = 0.2;
const LEGIBLE = 0.7;
const MOST_ZOOM = 2.5;

class Viewport {
  scale = 1;
  size = { width: 1, height: 1 };

  constructor(attributes) {
    this.canvas = h("div", { class: "canvas" });
    this.sizer = h("div", { class: "sizer" }, this.canvas);
    this.element = h("div", { class: "viewport", tabindex: 0, ...attributes }, this.sizer);
    this.#followMouse();
    this.#followFingers();
  }

  resize(size = this.size, scale = this.scale) {
    this.size = size;
    this.scale = Math.min(Math.max(scale, LEAST_ZOOM), MOST_ZOOM);
    this.canvas.style.scale = this.scale;
    this.canvas.classList.toggle("far", this.scale < FAR);
    // Edges stay visible however far out one zooms.
    this.canvas.firstChild?.style.setProperty("stroke-width", Math.max(1.2, 0.6 / this.scale));
    this.sizer.style.width = `${Math.floor(size.width * this.scale)}px`;
    this.sizer.style.height = `${Math.floor(size.height * this.scale)}px`;
  }

  /** As large as fits the width and this height, at a scale from `least` to `most`. */
  fit(least, most = 1.25, height = this.element.clientHeight) {
    const scale = Math.min(this.element.clientWidth / this.size.width, height / this.size.height);
    this.resize(this.size, Math.max(Math.min(scale, most), least));
  }

  /** Where a point of the drawing is on the screen. */
  onScreen({ x, y }) {
    const { left, top } = this.sizer.getBoundingClientRect();
    return { x: left + x * this.scale, y: top + y * this.scale };
  }

  /** Scroll a point of the drawing to a point of the screen. */
  bring(point, to = this.#middle()) {
    const now = this.onScreen(point);
    this.element.scrollBy(now.x - to.x, now.y - to.y);
  }

  zoom(factor, around = this.#middle()) {
    const origin = this.onScreen({ x: 0, y: 0 });
    const point = { x: (around.x - origin.x) / this.scale, y: (around.y - origin.y) / this.scale };
    this.resize(this.size, this.scale * factor);
    this.bring(point, around);
  }

  #middle() {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  #followMouse() {
    const { element } = this;
    element.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || event.buttons !== 1) return;
      // Capture starts only with a real drag, or it would swallow the click on a node.
      if (Math.hypot(event.movementX, event.movementY) > 2)
        element.setPointerCapture(event.pointerId);
      element.scrollBy(-event.movementX, -event.movementY);
    });
    element.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        this.zoom(2 ** -Math.max(-0.3, Math.min(event.deltaY / 100, 0.3)), event);
      },
      { passive: false },
    );
  }

  #followFingers() {
    let span;
    const pinch = (event) => {
      if (event.touches.length !== 2) return;
      if (event.cancelable) event.preventDefault();
      const [one, other] = [...event.touches].map((touch) => [touch.clientX, touch.clientY]);
      const now = Math.hypot(one[0] - other[0], one[1] - other[1]);
      const between = { x: (one[0] + other[0]) / 2, y: (one[1] + other[1]) / 2 };
      if (event.type === "touchmove") this.zoom(now / span, between);
      span = now;
    };
    this.element.addEventListener("touchstart", pinch, { passive: false });
    this.element.addEventListener("touchmove", pinch, { passive: false });
  }
}
