// The app's own texts.

export default {};
